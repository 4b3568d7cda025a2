import random

print("Python")
while True:
    print(random.choice(["shoot", "dodge", "reload"]))
    input()
