#include <iostream>
#include <string>

#include "player.h"

int main(int, char** words) {
    Player player(std::string(words[1]) == "Black");
    Move last;
    int milliseconds_left;
    while (std::cin >> last.x >> last.y >> milliseconds_left) {
        Move move = player.answer(last, milliseconds_left);
        std::cout << move.x << ' ' << move.y << std::endl;
    }
}
