// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.4 has them.
pragma solidity ^0.4.24;

contract PurseCode {
    address public owner;

    function initPurse(address first) public {
        owner = first;
    }

    function pay(address to, uint amount) public {
        require(msg.sender == owner);
        to.transfer(amount);
    }
}

contract Purse {
    address public owner = msg.sender;
    PurseCode code = new PurseCode();

    function() public payable {
        if (msg.data.length > 0) {
            require(address(code).delegatecall(msg.data)); // want delegatecall
        }
    }
}

contract Pouch {
    address public owner = msg.sender;
    PurseCode code = new PurseCode();

    function pay(address to, uint amount) public {
        require(address(code).delegatecall(bytes4(keccak256("pay(address,uint256)")), to, amount));
    }

    function manage(bytes data) public {
        if (msg.sender != owner) throw;
        require(address(code).delegatecall(data));
    }

    function invoke(bytes data) public {
        require(address(code).delegatecall(data)); // want delegatecall
    }
}
