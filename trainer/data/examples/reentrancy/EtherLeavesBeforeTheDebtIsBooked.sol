// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

abstract contract Market {
    uint256 internal totalShares;
    uint256 internal totalBorrows;
    mapping(address => uint256) internal shares;
    mapping(address => uint256) internal borrowed;
    bool private entered;

    modifier alone() {
        require(!entered);
        entered = true;
        _;
        entered = false;
    }

    function supply() external payable alone {
        uint256 count = (msg.value * 1e18) / _rate(msg.value);
        shares[msg.sender] += count;
        totalShares += count;
    }

    function _rate(uint256 arriving) internal view returns (uint256) {
        return ((address(this).balance - arriving + totalBorrows) * 1e18) / totalShares;
    }

    function _send(uint256 amount) internal {
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
    }
}

contract QuotedMarket is Market {
    function exchangeRate() external view returns (uint256) {
        return _rate(0);
    }

    function borrow(uint256 amount) external alone {
        uint256 total = totalBorrows + amount;
        require(borrowed[msg.sender] + amount <= shares[msg.sender] / 2);
        _send(amount); // want reentrancy
        borrowed[msg.sender] += amount;
        totalBorrows = total;
    }

    function redeem(uint256 count) external alone {
        _send((count * _rate(0)) / 1e18); // want reentrancy
        shares[msg.sender] -= count;
        totalShares -= count;
    }

    function borrowBooked(uint256 amount) external alone {
        require(borrowed[msg.sender] + amount <= shares[msg.sender] / 2);
        borrowed[msg.sender] += amount;
        totalBorrows += amount;
        _send(amount);
    }
}

contract SilentMarket is Market {
    function borrow(uint256 amount) external alone {
        require(borrowed[msg.sender] + amount <= shares[msg.sender] / 2);
        _send(amount);
        borrowed[msg.sender] += amount;
        totalBorrows += amount;
    }
}
