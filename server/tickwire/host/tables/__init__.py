"""The tables of saves, and the SQL that reads and writes them. Every call here blocks."""
