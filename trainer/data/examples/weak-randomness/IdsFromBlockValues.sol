// SPDX-License-Identifier: MIT
// Block values that only make an id unique, or guard against a reorganisation, beside draws that pick something of worth.
pragma solidity ^0.8.24;

contract Requests {
    uint256 private nonce;
    uint256 private lastReference;
    uint256[] public ids;
    mapping(uint256 => address) public requester;
    mapping(uint256 => uint256) public escrow;
    mapping(bytes32 => uint256) public deposits;
    mapping(uint64 => address) public subscriber;
    mapping(address => uint256) public counter;

    function open() external payable returns (uint256 id) {
        id = uint256(keccak256(abi.encode(msg.sender, blockhash(block.number - 1), nonce++)));
        require(requester[id] == address(0));
        requester[id] = msg.sender;
        escrow[id] = msg.value;
        ids.push(id);
    }

    function openWithShortId() external payable {
        uint256 id = uint256(keccak256(abi.encode(msg.sender, block.timestamp, nonce++))) % 1e12;
        if (requester[id] != address(0)) revert();
        requester[id] = msg.sender;
        escrow[id] = msg.value;
    }

    function openWithDigits() external returns (uint256 id) {
        id = 1e15 + uint256(keccak256(abi.encode(block.prevrandao, block.timestamp, ids.length))) % 9e15;
        requester[id] = msg.sender;
        ids.push(id);
    }

    function subscribe() external {
        uint64 id = uint64(uint256(keccak256(abi.encode(block.prevrandao, msg.sender))));
        subscriber[id] = msg.sender;
    }

    function deposit() external payable { deposits[keccak256(abi.encode(block.prevrandao, block.number, msg.sender))] += msg.value; }

    function close(uint256 id) external {
        require(requester[id] == msg.sender);
        delete requester[id];
        payable(msg.sender).transfer(escrow[id]);
    }

    function closeOnThisChain(uint256 id, uint256 height, bytes32 expected) external {
        if (blockhash(height) != expected) return;
        payable(requester[id]).transfer(escrow[id]);
        delete escrow[id];
    }

    function reserve() external {
        lastReference += block.number % 1000 + 1;
        requester[lastReference] = msg.sender;
    }

    function vote(uint256 epochSize) external {
        uint256 epoch = block.number / epochSize;
        if (block.number % epochSize != 0) epoch++;
        counter[msg.sender] = epoch;
    }

    function cancelAllOrders() external { counter[msg.sender] += uint256(blockhash(block.number - 1)) >> 128; }

    // Keepers call this off the chain, and start at different places so that they share the work.
    function nextToServe() external view returns (address) { return requester[ids[uint256(blockhash(block.number - 1)) % ids.length]]; }
}

contract NumberedMint {
    mapping(uint256 => address) public ownerOf;
    mapping(address => uint256) public genes;

    function mint() external payable {
        uint256 id = uint256(keccak256(abi.encode(block.prevrandao, msg.sender))) % 10_000; // want weak-randomness
        require(ownerOf[id] == address(0));
        ownerOf[id] = msg.sender;
    }

    function breed() external payable {
        genes[msg.sender] = uint256(keccak256(abi.encode(block.timestamp, msg.sender))) % 1e16; // want weak-randomness
    }

    function race() external {
        if (genes[msg.sender] > 9e15) payable(msg.sender).transfer(1 ether);
    }
}
