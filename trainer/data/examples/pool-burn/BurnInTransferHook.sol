// SPDX-License-Identifier: MIT
// Burns in the transfer hook of a token whose base is imported.
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import "@openzeppelin/contracts/access/Ownable.sol";

interface IPair {
    function sync() external;
}

contract HookedToken is ERC20, Ownable {
    address public pair;
    uint256 public last;
    uint256 public sold;

    function setPair(address pool) external onlyOwner {
        pair = pool;
    }

    function sell(uint256 amount) external {
        sold += amount;
        _transfer(msg.sender, address(this), amount);
    }

    function settle() external { // want pool-burn
        _transfer(pair, address(0xdead), sold);
        sold = 0;
        IPair(pair).sync();
    }

    function deflate() external { // want pool-burn note
        require(block.timestamp - last > 6 hours);
        last = block.timestamp;
        _burn(pair, balanceOf(pair) / 1000);
        IPair(pair).sync();
    }

    function recycle(uint256 amount) external onlyOwner {
        _transfer(pair, msg.sender, amount);
        IPair(pair).sync();
    }
}

contract ReenteringToken {
    mapping(address => uint256) public balanceOf;
    address public pair;
    bool private busy;

    constructor(address pool) {
        pair = pool;
    }

    function transfer(address to, uint256 amount) external {
        _transfer(msg.sender, to, amount);
    }

    function _transfer(address from, address to, uint256 amount) private { // want pool-burn
        if (to == pair && !busy) {
            busy = true;
            _transfer(pair, address(0xdead), amount);
            IPair(pair).sync();
            busy = false;
        }
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }
}
