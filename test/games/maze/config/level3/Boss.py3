input()
while input():
    print("STEP 2")
