// An `inout` argument passes through a temporary, and a global that two functions use is `Private`.
out float result;
float total = 1;

noinline void take(inout float amount) {
    total -= amount;
    amount = 0;
}

void main() {
    float amount = 0.25;
    take(amount);
    result = total + amount;
}
