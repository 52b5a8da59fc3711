pragma solidity ^0.8.20;

contract Team {
    mapping(address => uint256) public owed;
    mapping(address => uint64) public points;
    address public owner;

    function take() external {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
    }

    function takeByTransfer() external {
        payable(msg.sender).transfer(owed[msg.sender]);
        owed[msg.sender] = 0;
    }

    function hand(address to) external {
        require(tx.origin == owner);
        owner = to;
    }
}
