"""The version of Sense Atlas, which every result records."""

VERSION = "0.3.0"
