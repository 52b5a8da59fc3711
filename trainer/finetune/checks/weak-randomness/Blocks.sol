pragma solidity ^0.8.20;

contract Raffle {
    address[] entrants;
    address winner;
    mapping(address => uint256) rarity;

    function enter() external {
        entrants.push(msg.sender);
    }

    function draw() external {
        winner = entrants[uint256(blockhash(block.number - 1)) % entrants.length]; // want weak-randomness
        payable(winner).transfer(1 ether);
    }

    function hatch() external {
        rarity[msg.sender] = uint256(keccak256(abi.encode(block.prevrandao, msg.sender))) % 100; // want weak-randomness
    }
}

contract Orders {
    mapping(bytes32 => address) makers;

    function place() external {
        makers[keccak256(abi.encode(msg.sender, block.number))] = msg.sender;
    }

    function cancel(bytes32 id, uint256 deadline) external {
        require(block.timestamp <= deadline && makers[id] == msg.sender);
        delete makers[id];
    }
}
