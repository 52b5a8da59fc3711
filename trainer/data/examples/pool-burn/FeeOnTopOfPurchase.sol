// SPDX-License-Identifier: MIT
// Tokens whose pool pays a fee on top of what it sends, which a skim turns into a burn, beside one that takes it from the amount.
pragma solidity ^0.8.20;

abstract contract Books {
    mapping(address => uint256) public balanceOf;
    mapping(address => bool) public isPair;
    uint256 public totalSupply;
    address public pair;

    function _move(address from, address to, uint256 amount) internal {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }

    function _burn(address from, uint256 amount) internal {
        balanceOf[from] -= amount;
        totalSupply -= amount;
    }
}

contract BurnsBefore is Books {
    function transfer(address to, uint256 amount) external { // want pool-burn
        if (msg.sender == pair) _burn(msg.sender, amount / 25);
        _move(msg.sender, to, amount);
    }
}

contract PaysTreasuryAfter is Books {
    address treasury;

    function transfer(address to, uint256 amount) external { // want pool-burn
        _move(msg.sender, to, amount);
        if (isPair[msg.sender]) _move(msg.sender, treasury, amount * 3 / 100);
    }
}

contract TakesFeeFromAmount is Books {
    function transfer(address to, uint256 amount) external {
        if (msg.sender == pair) {
            _burn(msg.sender, amount / 25);
            amount -= amount / 25;
        }
        _move(msg.sender, to, amount);
    }
}
