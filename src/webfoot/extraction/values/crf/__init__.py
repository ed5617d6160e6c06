"""A linear-chain conditional random field (CRF) over tokens, for running text, where no short rule is always right."""
