"""What happened, as typed events. They become records only to be written, and sentences when shown."""
