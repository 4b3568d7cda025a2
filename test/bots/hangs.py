print("Hangs")
print("dodge")
input()
while True:
    pass
