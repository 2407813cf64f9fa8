#pragma once

// A column and a row, from 0. A pass is -1, -1.
struct Move {
    int x, y;
};

class Player {
public:
    explicit Player(bool is_black);
    Move answer(Move opponents, int milliseconds_left);

private:
    int side_;
    int board_[8][8] = {};  // 1 is Black, and -1 is White.
    bool play(Move move, int side);
    int at(int x, int y) const;
};
