pragma solidity ^0.8.20;

contract Till {
    address owner = msg.sender;

    modifier byOwner() {
        require(tx.origin == owner); // want access-control
        _;
    }

    function empty(address payable to) external byOwner { to.transfer(address(this).balance); }
    function handOver(address next) external byOwner { owner = next; }
}
