// SPDX-License-Identifier: MIT
// Merkle proofs that can be used again or that leave out the amount.
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
}

contract Airdrop {
    IERC20 public token;
    bytes32 public root;
    uint256 public price;
    mapping(address => bool) public claimed;
    mapping(address => uint256) public paid;
    mapping(uint256 => uint256) public bitmap;

    constructor(bytes32 first) {
        root = first;
    }

    function _proves(bytes32[] calldata proof, bytes32 top, bytes32 node) private pure returns (bool) {
        for (uint256 i; i < proof.length; i++) {
            node = node < proof[i] ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
        }
        return node == top;
    }

    function neverMarked(uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(_proves(proof, root, keccak256(abi.encode(msg.sender, amount))));
        token.transfer(msg.sender, amount);
    }

    function marksTheCaller(address to, uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(!claimed[msg.sender] && _proves(proof, root, keccak256(abi.encode(to, amount))));
        claimed[msg.sender] = true;
        token.transfer(to, amount);
    }

    function amountLeftOut(uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(!claimed[msg.sender] && _proves(proof, root, keccak256(abi.encode(msg.sender))));
        claimed[msg.sender] = true;
        token.transfer(msg.sender, amount);
    }

    function paysTheCaller(address who, uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(!claimed[who] && _proves(proof, root, keccak256(abi.encode(who, amount))));
        claimed[who] = true;
        token.transfer(msg.sender, amount);
    }

    function callerGivesTheRoot(bytes32 top, uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(!claimed[msg.sender] && _proves(proof, top, keccak256(abi.encode(msg.sender, amount))));
        claimed[msg.sender] = true;
        token.transfer(msg.sender, amount);
    }

    function resultDropped(uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(!claimed[msg.sender]);
        _proves(proof, root, keccak256(abi.encode(msg.sender, amount)));
        claimed[msg.sender] = true;
        token.transfer(msg.sender, amount);
    }

    function marked(address to, uint256 amount, bytes32[] calldata proof) external {
        require(!claimed[to] && _proves(proof, root, keccak256(abi.encode(to, amount))));
        claimed[to] = true;
        token.transfer(to, amount);
    }

    function markedInABitmap(uint256 index, address to, uint256 amount, bytes32[] calldata proof) external {
        require(bitmap[index / 256] & (1 << (index % 256)) == 0 && _proves(proof, root, keccak256(abi.encode(index, to, amount))));
        bitmap[index / 256] |= 1 << (index % 256);
        token.transfer(to, amount);
    }

    function cumulative(uint256 total, bytes32[] calldata proof) external {
        require(_proves(proof, root, keccak256(abi.encode(msg.sender, total))));
        uint256 due = total - paid[msg.sender];
        paid[msg.sender] = total;
        token.transfer(msg.sender, due);
    }

    function admitsABuyer(uint256 count, bytes32[] calldata proof) external payable {
        require(msg.value >= count * price && _proves(proof, root, keccak256(abi.encode(msg.sender))));
        token.transfer(msg.sender, count);
    }
}
