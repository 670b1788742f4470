"""The server for players' phones. It loads no Qt, and is not imported until phones are switched on."""

USUAL_PORT = 8720
