pragma solidity ^0.8.24;

contract Loops {
    uint256 total;

    function bodyComesFirst(uint256 n) external {
        uint256 last;
        do {
            require(n != 7);
            last = n;
        } while (--n > 0);
        total = last;
    }

    function breakKeepsItsValue(uint256 n) external {
        uint256 picked;
        assembly {
            for {} 1 {} {
                if gt(n, 9) { picked := 1 break }
                picked := 2
                break
            }
        }
        total = picked;
    }

    function continueSkipsTheRest(uint256 n) external {
        for (uint256 i; i < n; ++i) {
            uint256 share = n;
            if (i == 3) {
                share = 0;
                continue;
            }
            total = share;
        }
    }

    function breakOutlivesARevert(uint256 n) external {
        while (true) {
            if (n > 9) break;
            revert();
        }
        total = 1;
    }
}
