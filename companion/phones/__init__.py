"""The server for players' phones. It loads no Qt, and nothing imports it until phones are switched on."""
