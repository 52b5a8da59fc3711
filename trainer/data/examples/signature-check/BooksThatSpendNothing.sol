// SPDX-License-Identifier: MIT
// Budgets, balances and histories change with each use of a proof, and stop neither a replay nor an unsigned amount.
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MerkleProof} from "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";

interface IStreams {
    function open(address recipient, uint256 amount) external;
    function useCode(uint256 code) external;
}

contract Rounds is Ownable {
    struct Round { bytes32 root; uint256 left; }

    IERC20 token;
    bytes32 root;
    uint256 mostForEach;
    mapping(uint256 => Round) rounds;
    mapping(uint256 => mapping(address => bool)) claimed;
    mapping(address => uint256) received;

    function start(uint256 id, bytes32 newRoot, uint256 budget) external onlyOwner { rounds[id] = Round(newRoot, budget); }

    function setRoot(bytes32 newRoot, uint256 most) external onlyOwner { (root, mostForEach) = (newRoot, most); }

    function claimAgain(uint256 id, uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(MerkleProof.verify(proof, rounds[id].root, keccak256(abi.encode(msg.sender, amount))));
        require(amount <= rounds[id].left);
        rounds[id].left -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function claimAnyAmount(uint256 id, uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(MerkleProof.verify(proof, rounds[id].root, keccak256(abi.encode(msg.sender, id))));
        require(!claimed[id][msg.sender] && amount <= rounds[id].left);
        claimed[id][msg.sender] = true;
        rounds[id].left -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function claimOnce(uint256 id, uint256 amount, bytes32[] calldata proof) external {
        require(MerkleProof.verify(proof, rounds[id].root, keccak256(abi.encode(msg.sender, amount))));
        require(!claimed[id][msg.sender] && amount <= rounds[id].left);
        claimed[id][msg.sender] = true;
        rounds[id].left -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function claimAnyTotal(address account, uint256 total, bytes32[] calldata proof) external { // want signature-check
        require(MerkleProof.verify(proof, root, keccak256(abi.encode(account))));
        uint256 before = received[account];
        require(total > before);
        received[account] = total;
        require(token.transfer(account, total - before));
    }

    function claimUpToCap(uint256 amount, bytes32[] calldata proof) external {
        require(MerkleProof.verify(proof, root, keccak256(abi.encode(msg.sender))));
        received[msg.sender] += amount;
        require(received[msg.sender] <= mostForEach);
        require(token.transfer(msg.sender, amount));
    }
}

contract Rewards {
    IERC20 token;
    IStreams streams;
    address signer = msg.sender;
    mapping(address => uint256) balances;
    mapping(address => uint256) nonces;
    mapping(uint256 => bool) opened;

    function _signerOf(bytes memory fields, bytes memory signature) private view returns (address) {
        return ECDSA.recover(keccak256(abi.encode(block.chainid, address(this), fields)), signature);
    }

    function withdrawAnyAmount(address from, address to, uint256 amount, bytes calldata signature) external { // want signature-check
        require(_signerOf(abi.encode(from, to, nonces[from]++), signature) == from);
        require(amount <= balances[from]);
        balances[from] -= amount;
        payable(to).transfer(amount);
    }

    function withdrawSigned(address from, address to, uint256 amount, bytes calldata signature) external {
        require(_signerOf(abi.encode(from, to, amount, nonces[from]++), signature) == from);
        require(amount <= balances[from]);
        balances[from] -= amount;
        payable(to).transfer(amount);
    }

    function takeShareOfAnyToken(IERC20 any, uint256 points, uint256 least, bytes calldata signature) external {
        require(_signerOf(abi.encode(msg.sender, points, nonces[msg.sender]++), signature) == signer);
        uint256 amount = any.balanceOf(address(this)) * points / 1e18;
        require(amount >= least);
        require(any.transfer(msg.sender, amount));
    }

    function streamAgain(uint256 id, uint256 amount, bytes calldata signature) external { // want signature-check
        require(_signerOf(abi.encode(msg.sender, id, amount), signature) == signer);
        require(!opened[id]);
        streams.open(msg.sender, amount);
    }

    function streamByCode(uint256 code, uint256 amount, bytes calldata signature) external {
        require(_signerOf(abi.encode(msg.sender, code, amount), signature) == signer);
        streams.useCode(code);
        streams.open(msg.sender, amount);
    }
}

contract Votes {
    mapping(address => uint256) balances;
    mapping(address => uint256) nonces;
    mapping(address => address) delegates;
    mapping(address => uint256) counts;
    mapping(address => mapping(uint256 => uint256)) history;

    function delegateAgain(address to, uint256 nonce, bytes calldata signature) external { // want signature-check
        address voter = ECDSA.recover(keccak256(abi.encode(block.chainid, address(this), to, nonce)), signature);
        require(nonce == nonces[voter]);
        _delegate(voter, to);
    }

    function delegateOnce(address to, uint256 nonce, bytes calldata signature) external {
        address voter = ECDSA.recover(keccak256(abi.encode(block.chainid, address(this), to, nonce)), signature);
        require(nonce == nonces[voter]++);
        _delegate(voter, to);
    }

    function _delegate(address voter, address to) private {
        address from = delegates[voter];
        delegates[voter] = to;
        if (from == to) return;
        if (from != address(0)) _note(from, history[from][counts[from] - 1] - balances[voter]);
        _note(to, (counts[to] > 0 ? history[to][counts[to] - 1] : 0) + balances[voter]);
    }

    function _note(address account, uint256 votes) private {
        uint256 count = counts[account];
        history[account][count] = votes;
        counts[account] = count + 1;
    }
}
