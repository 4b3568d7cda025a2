print("  ")
print("dodge")
