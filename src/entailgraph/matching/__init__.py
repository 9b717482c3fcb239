"""Which stored statements a message entails, and Match on top of that."""
