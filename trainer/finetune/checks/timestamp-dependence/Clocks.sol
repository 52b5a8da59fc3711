pragma solidity ^0.8.20;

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

contract Bonus {
    uint256 immutable opens = 1700000000;

    function take() external {
        if (block.timestamp == opens) payable(msg.sender).transfer(1 ether); // want timestamp-dependence note
    }
}
