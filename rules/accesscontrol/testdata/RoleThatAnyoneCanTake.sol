pragma solidity ^0.8.20;

// The flaw is reported once, where the role is handed out, and not at each function that asks for it.
contract Payroll {
    address public manager = msg.sender;
    address public auditor = msg.sender;
    mapping(address => uint256) public wages;

    function appoint(address next) external { manager = next; } // want access-control
    function setAuditor(address next) external { require(msg.sender == auditor); auditor = next; }

    function setWage(address worker, uint256 wage) external { require(msg.sender == manager); wages[worker] = wage; }
    function bonus(address payable worker, uint256 amount) external { require(msg.sender == manager); worker.transfer(amount); }
}
