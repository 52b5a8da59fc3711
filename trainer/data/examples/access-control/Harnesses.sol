pragma solidity ^0.8.20;

import {LoneCoin} from "./LoneToken.sol";

// Part of a whole system, with the heirs by which its tests get at the inside of a contract.

contract Lender {
    address owner = msg.sender;
    LoneCoin coin;
    uint256 rate;
    address payable treasury;
    mapping(address => uint256) owed;

    function setCoin(LoneCoin next) external { require(msg.sender == owner); coin = next; }
    function put() external payable { owed[msg.sender] += msg.value; }
    function get(uint256 amount) external {
        owed[msg.sender] -= amount;
        treasury.transfer(amount * rate / 100);
        payable(msg.sender).transfer(amount - amount * rate / 100);
    }
}

contract AdjustableLender is Lender {
    function setRate(uint256 next) external { rate = next; } // want access-control note
    function setTreasury(address payable next) external { treasury = next; } // want access-control note
    function setOwed(address account, uint256 amount) external { owed[account] = amount; } // want access-control note
    function setOwner(address next) external { owner = next; } // want access-control note
    function drain(uint256 amount) external { payable(msg.sender).transfer(amount); } // want access-control note
}

contract LenderV2 is Lender {
    function setRate(uint256 next) external { require(msg.sender == owner); rate = next; }
    function setTreasury(address payable next) external { treasury = next; } // want access-control
    function setOwner(address next) external { owner = next; } // want access-control
}

contract LenderV3 is Lender {
    function setTreasury(address payable next) external { treasury = next; } // want access-control
}

// It takes deposits as the real one does, and lets a test steer it.
contract WrappedCoin {
    mapping(address => uint256) public balanceOf;
    bool refuses;

    function deposit() external payable { balanceOf[msg.sender] += msg.value; }
    function withdraw(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        if (!refuses) payable(msg.sender).transfer(amount);
    }
    function setRefuses(bool next) external { refuses = next; } // want access-control note
    function setBalance(address account, uint256 amount) external { balanceOf[account] = amount; } // want access-control note
}
