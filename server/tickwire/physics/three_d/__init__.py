"""Bodies and their contact events in three dimensions. Units are metres, kilograms and seconds."""
