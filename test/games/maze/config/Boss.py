input()
while input():
    print("STEP 3")
