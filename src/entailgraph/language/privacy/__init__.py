"""What may leave this machine: personal data is found and masked here."""
