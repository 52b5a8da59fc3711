// SPDX-License-Identifier: MIT
// Payable batches whose functions cannot be made to count one payment twice, beside one that can.
pragma solidity ^0.8.24;

interface IWrapped {
    function deposit() external payable;
}

contract WrapsItsBalance {
    IWrapped public wrapped;
    mapping(address => uint256) public credit;

    function batch(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, ) = address(this).delegatecall(calls[i]);
            require(ok);
        }
    }

    function deposit(uint256 expected) external payable {
        require(msg.value == 0 || msg.value == expected);
        uint256 amount = address(this).balance;
        wrapped.deposit{value: amount}();
        credit[msg.sender] += amount;
    }
}

contract OnlyAdminPays {
    address public admin = msg.sender;
    uint256 public budget;

    function batch(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, ) = address(this).delegatecall(calls[i]);
            require(ok);
        }
    }

    function topUp() external payable {
        require(msg.sender == admin);
        budget += msg.value;
    }
}

contract SellsSeats {
    mapping(address => uint256) public seats;

    function batch(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, ) = address(this).delegatecall(calls[i]); // want delegatecall
            require(ok);
        }
    }

    function book() external payable {
        require(msg.value == 0.1 ether);
        seats[msg.sender] += 1;
    }
}
