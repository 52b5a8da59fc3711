// SPDX-License-Identifier: MIT
// Code that cannot be read is told which claim is paid, beside twins in which it is told nothing, or only fetches the funds.
pragma solidity ^0.8.24;

import {QueueBase} from "@vendor/QueueBase.sol";
import {Positions} from "@vendor/Positions.sol";

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IEscrow {
    function close() external;
    function release(uint256 id) external;
    function consume(address holder, uint256 amount) external;
    function fetch(uint256 amount) external;
}

contract Tickets is QueueBase {
    IToken public token;
    IEscrow public ledger;
    address public logic;
    mapping(uint256 => uint256) public worth;
    mapping(uint256 => address) public holder;
    mapping(address => uint256) public owed;
    mapping(address => uint256) public ticketOf;
    mapping(address => IEscrow) public escrowOf;

    function enter(uint256 id, uint256 amount) external {
        require(holder[id] == address(0));
        (worth[id], holder[id], ticketOf[msg.sender]) = (amount, msg.sender, id);
        owed[msg.sender] += amount;
        token.transferFrom(msg.sender, address(this), amount);
    }

    function claimInBase(uint256 id) external {
        require(holder[id] == msg.sender);
        _finalise(id);
        token.transfer(msg.sender, worth[id]);
    }

    function claimInLibrary(uint256 id) external {
        require(holder[id] == msg.sender);
        Positions.close(id);
        token.transfer(msg.sender, worth[id]);
    }

    function claimPlainly(uint256 id) external { // want double-credit
        require(holder[id] == msg.sender);
        token.transfer(msg.sender, worth[id]);
    }

    function claimInModifier() external settles(msg.sender) {
        token.transfer(msg.sender, owed[msg.sender]);
    }

    function claimUnderLock() external nonReentrant { // want double-credit
        token.transfer(msg.sender, owed[msg.sender]);
    }

    function claimInLedger() external {
        ledger.consume(msg.sender, owed[msg.sender]);
        token.transfer(msg.sender, owed[msg.sender]);
    }

    function claimByTicket() external {
        ledger.release(ticketOf[msg.sender]);
        token.transfer(msg.sender, owed[msg.sender]);
    }

    function claimFromEscrow() external {
        escrowOf[msg.sender].close();
        token.transfer(msg.sender, owed[msg.sender]);
    }

    function claimAfterFetching() external { // want double-credit
        ledger.fetch(owed[msg.sender]);
        token.transfer(msg.sender, owed[msg.sender]);
    }

    function claimInLogic() external {
        uint256 amount = owed[msg.sender];
        (bool cleared,) = logic.delegatecall(abi.encodeWithSignature("clear(address)", msg.sender));
        require(cleared);
        token.transfer(msg.sender, amount);
    }
}
