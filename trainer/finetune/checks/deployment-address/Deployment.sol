pragma solidity ^0.8.20;

contract Careless {
    mapping(address => address) accounts;
    mapping(address => uint256) tickets;

    function open(bytes memory code) external {
        address made;
        assembly {
            made := create(0, add(code, 0x20), mload(code)) // want deployment-address
        }
        accounts[msg.sender] = made;
    }

    function enter() external {
        require(msg.sender.code.length == 0); // want deployment-address
        tickets[msg.sender] = 1;
    }
}

contract Careful {
    mapping(address => address) accounts;

    function open(bytes memory code) external {
        address made;
        assembly {
            made := create(0, add(code, 0x20), mload(code))
        }
        require(made != address(0));
        accounts[msg.sender] = made;
    }

    function link(address account) external {
        require(account.code.length > 0);
        accounts[msg.sender] = account;
    }
}
