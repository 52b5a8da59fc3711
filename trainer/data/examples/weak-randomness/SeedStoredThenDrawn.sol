// SPDX-License-Identifier: MIT
// Block values are stored by one function and drawn from by another, beside commitments that only look alike.
pragma solidity ^0.8.24;

contract Kennel {
    uint256 private seed;
    uint256[] private batch;
    bytes32 private closingHash;
    address[] private entrants;
    mapping(address => uint256) public breed;

    function stir() external {
        seed = uint256(keccak256(abi.encode(block.timestamp, seed))); // want weak-randomness
    }

    function adopt() external {
        breed[msg.sender] = seed % 12; // want weak-randomness
    }

    function refill() external {
        batch.push(uint256(keccak256(abi.encode(block.number, batch.length)))); // want weak-randomness
    }

    function adoptFromBatch(uint256 at) external {
        breed[msg.sender] = (batch[at] >> 16) % 500; // want weak-randomness
    }

    function close() external {
        closingHash = blockhash(block.number - 1); // want weak-randomness
    }

    function award() external {
        payable(entrants[uint256(closingHash) % entrants.length]).transfer(1 ether); // want weak-randomness
    }
}

contract BatchInbox {
    mapping(uint256 => bytes32) public batches;
    mapping(uint256 => bool) public settled;
    bytes32 public anchor;
    uint256 public count;

    function submit(bytes32 data) external {
        batches[count++] = keccak256(abi.encode(data, blockhash(block.number - 1), block.timestamp));
    }

    function settle(uint256 id, bytes32 data, bytes32 parent, uint256 time) external {
        require(batches[id] == keccak256(abi.encode(data, parent, time)));
        settled[id] = true;
    }

    function pin() external {
        anchor = blockhash(block.number - 1);
    }

    function prove(bytes calldata header) external {
        require(keccak256(header) == anchor);
        settled[count] = true;
    }
}
