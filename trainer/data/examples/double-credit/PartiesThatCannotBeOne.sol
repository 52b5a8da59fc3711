// SPDX-License-Identifier: MIT
// Balances that are read first and written afterwards, where the two accounts can or cannot be the same.
pragma solidity ^0.8.24;

contract Points {
    mapping(address => uint256) public points;
    mapping(address => bool) public isMember;

    function join() external payable {
        points[msg.sender] += msg.value;
        isMember[msg.sender] = true;
    }

    function moveMindingSelf(address to, uint256 amount) external {
        uint256 mine = points[msg.sender];
        uint256 theirs = points[to];
        points[msg.sender] = mine - amount;
        if (to == msg.sender) theirs = mine - amount;
        points[to] = theirs + amount;
    }

    function migrate(address to) external {
        uint256 mine = points[msg.sender];
        uint256 theirs = points[to];
        require(mine > 0 && theirs == 0);
        points[msg.sender] = 0;
        points[to] = theirs + mine;
    }

    function invite(address to, uint256 amount) external {
        require(isMember[msg.sender] && !isMember[to]);
        uint256 mine = points[msg.sender];
        uint256 theirs = points[to];
        points[msg.sender] = mine - amount;
        points[to] = theirs + amount;
    }

    function share(address to, uint256 amount) external {
        require(isMember[msg.sender] && isMember[to]);
        uint256 mine = points[msg.sender];
        uint256 theirs = points[to];
        points[msg.sender] = mine - amount;
        points[to] = theirs + amount; // want double-credit
    }
}
