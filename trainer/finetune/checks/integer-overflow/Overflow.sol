pragma solidity ^0.6.12;

contract Wraps {
    mapping(address => uint256) credit;
    mapping(address => uint64) stake;

    function spend(uint256 amount) external {
        credit[msg.sender] -= amount; // want integer-overflow
    }

    function buy(uint256 count) external payable {
        require(msg.value == count * 1 ether); // want integer-overflow
        credit[msg.sender] = count;
    }

    function extend(uint256 extra) external {
        credit[msg.sender] += extra; // want integer-overflow
    }

    function lock(uint256 amount) external {
        stake[msg.sender] = uint64(amount); // want integer-overflow
    }
}

contract Bounded {
    mapping(address => uint256) credit;
    mapping(address => uint64) stake;
    uint256 visits;

    function spend(uint256 amount) external {
        require(credit[msg.sender] >= amount);
        credit[msg.sender] -= amount;
    }

    function extend(uint256 extra) external {
        uint256 sum = credit[msg.sender] + extra;
        require(sum >= extra);
        credit[msg.sender] = sum;
    }

    function lock(uint256 amount) external {
        require(amount <= type(uint64).max);
        stake[msg.sender] = uint64(amount);
    }

    function visit() external {
        visits += 1;
    }
}
