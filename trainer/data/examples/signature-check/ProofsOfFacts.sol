// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";

interface IConsumer {
    function deliver(uint256 request, uint256 answer) external;
}

contract Disputes {
    struct Claim { bytes32 root; uint256 bond; }

    address[] guardians;
    uint256 quorum;
    uint256 epoch;
    uint256 relayFee;
    mapping(uint256 => Claim) claims;

    function assertRoot(uint256 id, bytes32 root) external payable {
        require(claims[id].bond == 0);
        claims[id] = Claim(root, msg.value);
    }

    function disprove(uint256 id, uint256 input, uint256 output, bytes32[] calldata proof) external {
        require(MerkleProof.verify(proof, claims[id].root, keccak256(abi.encode(input, output))) && output != input * input);
        uint256 bond = claims[id].bond;
        claims[id].bond = 0;
        payable(msg.sender).transfer(bond);
    }

    function advance(bytes32 root, bytes[] calldata signatures) external {
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), epoch++, root));
        for (uint256 i; i < guardians.length; i++) require(ECDSA.recover(digest, signatures[i]) == guardians[i]);
        claims[0].root = root;
        payable(msg.sender).transfer(relayFee);
    }
}

contract Answers {
    address oracle = msg.sender;
    mapping(uint256 => bytes32) requests;
    mapping(address => uint256) credit;

    function request(uint256 id, uint256 seed) external payable {
        credit[msg.sender] += msg.value;
        requests[id] = keccak256(abi.encode(msg.sender, seed));
    }

    function answer(uint256 id, address consumer, uint256 seed, uint256 value, bytes calldata signature) external {
        require(requests[id] == keccak256(abi.encode(consumer, seed)));
        address signer = ECDSA.recover(keccak256(abi.encode(block.chainid, address(this), seed, value)), signature);
        require(signer == oracle);
        delete requests[id];
        IConsumer(consumer).deliver(id, value);
        credit[consumer] -= 0.01 ether;
    }
}
