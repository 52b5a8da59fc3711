// SPDX-License-Identifier: MIT
// A caller's number changes its sign in a cast, beside casts whose sign is known.
pragma solidity ^0.8.24;

interface IStake {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Exposures {
    IStake public stake;
    int256 public ceiling;
    mapping(address => int256) public exposure;
    mapping(address => uint256) public score;

    function raise(uint256 size) external {
        exposure[msg.sender] += int256(size); // want integer-overflow
        require(exposure[msg.sender] <= ceiling);
    }

    function lower(uint256 size) external {
        int256 change = int256(size); // want integer-overflow
        exposure[msg.sender] -= change;
        if (change != 0) score[msg.sender] += 1;
    }

    function cashOut(uint256 size) external {
        exposure[msg.sender] -= int256(size); // want integer-overflow
        require(exposure[msg.sender] >= 0);
    }

    function fund(uint256 size) external {
        stake.transferFrom(msg.sender, address(this), size);
        exposure[msg.sender] += int256(size);
    }

    function rate(int256 points) external {
        require(points <= 10);
        score[msg.sender] += uint256(points); // want integer-overflow
    }

    function bid(int128 offer) external {
        require(offer < ceiling);
        score[msg.sender] = uint128(offer); // want integer-overflow
    }

    function pledge(int256 worth) external {
        score[tx.origin] = uint256(worth); // want integer-overflow
    }

    function rateBounded(int256 points) external {
        require(points >= 0 && points <= 10);
        score[msg.sender] += uint256(points);
    }

    function rateBySize(int256 points) external {
        score[msg.sender] += uint256(points < 0 ? -points : points);
    }

    function rateScaled(int256 points) external {
        if (points > 0) score[msg.sender] += uint256(points * 1e9 / 7);
    }
}
