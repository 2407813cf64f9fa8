name: Othello
source: After UVa 220 (ACM ICPC World Finals 1992)
# Without these flags, counts that are not padded would be accepted.
validator_flags: case_sensitive space_change_sensitive
