print("Crashes")
print("dodge")
input()
print(1 // 0)
