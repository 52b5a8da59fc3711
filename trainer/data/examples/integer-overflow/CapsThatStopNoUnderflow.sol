// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface ICoin {
    function transfer(address to, uint256 amount) external returns (bool);
}

// A cap on each withdrawal says nothing of what the caller holds.
contract CappedWithdrawals {
    uint256 constant MOST = 100 ether;
    ICoin immutable coin;
    mapping(address => uint256) credit;
    mapping(address => uint256) coins;
    mapping(address => bool) frozen;

    constructor(ICoin coin_) { coin = coin_; }

    function deposit() external payable { credit[msg.sender] += msg.value; }

    function withdraw(uint256 amount) external {
        require(amount <= MOST);
        unchecked { credit[msg.sender] -= amount; } // want integer-overflow
        payable(msg.sender).transfer(amount);
    }

    function withdrawTo(address payable to, uint256 amount) external {
        require(amount > 0 && amount < 1e24 && !frozen[msg.sender]);
        unchecked { credit[msg.sender] -= amount; } // want integer-overflow
        require(credit[msg.sender] != 1);
        to.transfer(amount);
    }

    function withdrawCoins(uint256 amount) external {
        require(amount <= 1_000_000e18);
        unchecked { coins[msg.sender] = coins[msg.sender] - amount; } // want integer-overflow
        require(coin.transfer(msg.sender, amount));
    }

    function withdrawWhatIsHeld(uint256 amount) external {
        require(amount <= MOST && amount <= credit[msg.sender]);
        unchecked { credit[msg.sender] -= amount; }
        payable(msg.sender).transfer(amount);
    }
}

contract CappedTill {
    mapping(address => uint256) held;

    function take(uint256 amount) external {
        require(amount < 10 ether);
        unchecked { held[msg.sender] -= amount; } // want integer-overflow
        payable(msg.sender).transfer(amount);
    }
}
