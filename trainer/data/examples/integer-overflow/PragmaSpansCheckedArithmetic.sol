// SPDX-License-Identifier: MIT
// Whether these wrap depends on a compiler that nothing names.
pragma solidity >=0.7.0 <0.9.0;

contract EitherCompiler {
    uint256 public price = 1e15;
    mapping(address => uint256) public held;
    mapping(address => mapping(address => uint256)) public allowed;

    function send(address to, uint256 amount) external {
        held[msg.sender] -= amount; // want integer-overflow note
        held[to] += amount; // want integer-overflow note
    }

    function spend(address from, uint256 amount) external {
        allowed[from][msg.sender] -= amount; // want integer-overflow note
    }

    function buy(uint256 count) external payable {
        require(msg.value == count * price); // want integer-overflow note
        held[msg.sender] = count;
    }

    function sendCovered(address to, uint256 amount) external {
        require(held[msg.sender] >= amount);
        held[msg.sender] -= amount;
        held[to] += amount;
    }
}
