print("Reads first")
input()
print("dodge")
