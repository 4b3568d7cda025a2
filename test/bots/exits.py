print("Exits")
print("dodge")
