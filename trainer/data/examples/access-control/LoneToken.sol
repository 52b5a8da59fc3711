pragma solidity ^0.8.20;

// A token that is published by itself stands in for nothing.
contract LoneCoin {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;

    constructor() { create(msg.sender, 1e27); }

    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function burn(uint256 amount) external { balanceOf[msg.sender] -= amount; totalSupply -= amount; }
    function mint(address to, uint256 amount) external { create(to, amount); } // want access-control
    function mintBatch() external { create(msg.sender, 1e24); } // want access-control

    function create(address to, uint256 amount) internal { balanceOf[to] += amount; totalSupply += amount; }
}
