// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

// Each function relies on a value that it updates late, but the old value is the worse one for the caller.
contract RisingPrize {
    uint256 private prize = 1;
    uint256 private level;
    uint256 private rounds;
    uint256 private streak;
    bool private resting;

    function win() external {
        (bool ok, ) = msg.sender.call{value: prize}(""); // want reentrancy note
        require(ok);
        prize += 1;
    }

    function winFromLevel() external {
        if (level > 3) {
            (bool ok, ) = msg.sender.call{value: 1 gwei}(""); // want reentrancy note
            require(ok);
        }
        level++;
    }

    function winBetweenSteps() external {
        streak += 1;
        if (streak > 2) {
            (bool ok, ) = msg.sender.call{value: 1 gwei}(""); // want reentrancy note
            require(ok);
        }
        streak += 1;
    }

    function winByStreak() external {
        streak += 2;
        (bool ok, ) = msg.sender.call{value: streak}(""); // want reentrancy note
        require(ok);
        streak += 2;
    }

    function winUnlessResting() external {
        if (!resting) {
            (bool ok, ) = msg.sender.call{value: 1 gwei}(""); // want reentrancy note
            require(ok);
        }
        resting = false;
    }

    function winWithinRounds() external {
        (bool ok, ) = msg.sender.call{value: rounds}(""); // want reentrancy note
        require(ok && rounds < 50);
        rounds++;
    }

    function winByStipend() external {
        payable(msg.sender).transfer(prize); // want reentrancy note
        prize += 1;
    }
}
