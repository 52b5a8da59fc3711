pragma solidity ^0.8.20;

import {LoneCoin} from "./LoneToken.sol";

// Part of a whole system, with the contracts that its tests use in place of a token, a feed and a clock.

contract Mill {
    address owner = msg.sender;
    LoneCoin coin;
    SettableFeed feed;
    function setFeed(SettableFeed next) external { require(msg.sender == owner); feed = next; }
}

contract FreeCoin {
    mapping(address => uint256) public balanceOf;
    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function mint(address to, uint256 amount) external { balanceOf[to] += amount; } // want access-control note
    function burn(address from, uint256 amount) external { balanceOf[from] -= amount; } // want access-control note
}

contract SettableFeed {
    int256 public answer;
    function setAnswer(int256 next) external { answer = next; } // want access-control note
}

contract SettableClock {
    uint256 public time;
    function setTime(uint256 next) external { time = next; } // want access-control note
}

contract MillShares {
    address owner = msg.sender;
    mapping(address => uint256) public balanceOf;
    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function burn(address from, uint256 amount) external { require(msg.sender == owner); balanceOf[from] -= amount; }
    function mint(address to, uint256 amount) external { balanceOf[to] += amount; } // want access-control
}
