"""Tournaments: what organisers and players ask for, and the steps that workers take."""
