// SPDX-License-Identifier: MIT
// A check covers some of the amounts, or covers their wrapped sum.
pragma solidity ^0.5.17;

contract Remittances {
    mapping(address => uint256) public funds;
    mapping(address => uint256) public nonces;
    address public collector;

    function remit(address to, uint256[2] calldata parts) external {
        require(funds[msg.sender] >= parts[0]);
        funds[msg.sender] -= parts[0];
        funds[to] += parts[0];
        funds[msg.sender] -= parts[1]; // want integer-overflow
        funds[collector] = parts[1];
    }

    function remitWithFee(address to, uint256 amount, uint256 fee) external {
        require(funds[msg.sender] >= amount);
        funds[msg.sender] -= amount;
        funds[to] += amount;
        funds[msg.sender] -= fee; // want integer-overflow
        funds[collector] = fee;
    }

    function remitBoth(address to, uint256 amount, uint256 fee) external {
        require(funds[msg.sender] >= amount);
        funds[msg.sender] -= amount;
        require(funds[msg.sender] >= fee);
        funds[msg.sender] -= fee;
        funds[to] += amount;
        funds[collector] += fee;
    }

    function relay(address from, address to, uint256 amount, uint256 tip, uint8 v, bytes32 r, bytes32 s) external {
        require(from == ecrecover(keccak256(abi.encode(to, amount, tip, nonces[from]++)), v, r, s));
        uint256 total = amount + tip; // want integer-overflow
        require(funds[from] >= total);
        funds[from] -= total;
        funds[to] = amount;
        funds[msg.sender] = tip;
    }

    function scatter(address[] calldata to, uint256[] calldata amounts) external {
        uint256 total;
        for (uint256 i; i < to.length; i++) total += amounts[i]; // want integer-overflow
        require(funds[msg.sender] >= total);
        funds[msg.sender] -= total;
        for (uint256 j; j < to.length; j++) funds[to[j]] = amounts[j];
    }
}
