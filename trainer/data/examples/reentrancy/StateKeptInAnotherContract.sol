// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IRoll {
    function allowanceLeft(address who) external view returns (uint256);
    function paused() external view returns (bool);
    function setAllowance(address who, uint256 amount) external;
    function log(uint256 amount) external;
}

interface IShares {
    function balanceOf(address who) external view returns (uint256);
    function burn(address who, uint256 amount) external;
    function mint(address who, uint256 amount) external;
}

interface IMember {
    function onGrant(uint256 amount) external;
}

contract Canteen {
    IRoll public immutable roll;
    IShares public immutable shares;

    constructor(IRoll roll_, IShares shares_) payable {
        (roll, shares) = (roll_, shares_);
    }

    function drawAll() external {
        uint256 amount = roll.allowanceLeft(msg.sender);
        (bool ok, ) = msg.sender.call{value: amount}(""); // want reentrancy
        require(ok);
        roll.setAllowance(msg.sender, 0);
    }

    function drawPart(uint256 amount) external {
        uint256 left = roll.allowanceLeft(msg.sender);
        require(amount <= left);
        (bool ok, ) = msg.sender.call{value: amount}(""); // want reentrancy
        require(ok);
        roll.setAllowance(msg.sender, left - amount);
    }

    function drawBooked(uint256 amount) external {
        require(!roll.paused());
        roll.setAllowance(msg.sender, roll.allowanceLeft(msg.sender) - amount);
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        roll.log(amount);
    }

    function firstShare() external {
        require(shares.balanceOf(msg.sender) == 0);
        IMember(msg.sender).onGrant(1 ether); // want reentrancy
        shares.mint(msg.sender, 1 ether);
    }

    // Burning more than the account holds reverts, and with it every nested payment.
    function cashIn(uint256 amount) external {
        require(shares.balanceOf(msg.sender) >= amount);
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        shares.burn(msg.sender, amount);
    }
}

contract Stamps {
    address public immutable kiosk = msg.sender;
    mapping(uint256 => address) public holder;
    mapping(uint256 => bool) public spent;
    uint256 public visits;

    function give(uint256 id, address to) external {
        require(msg.sender == kiosk && holder[id] == address(0));
        holder[id] = to;
    }

    function spend(uint256 id) external {
        require(msg.sender == kiosk);
        spent[id] = true;
    }

    function spendOnce(uint256 id) external {
        require(msg.sender == kiosk && !spent[id]);
        spent[id] = true;
    }

    function visit(uint256) external {
        visits += 1;
    }

    function usable(uint256 id, address by) external view returns (bool) {
        return holder[id] == by && !spent[id];
    }
}

contract StampKiosk {
    Stamps public immutable stamps = new Stamps();

    function sell(uint256 id) external payable {
        require(msg.value == 1 ether);
        stamps.give(id, msg.sender);
    }

    function refund(uint256 id) external {
        require(stamps.usable(id, msg.sender));
        (bool ok, ) = msg.sender.call{value: 1 ether}(""); // want reentrancy
        require(ok);
        stamps.spend(id);
    }

    function refundChecked(uint256 id) external {
        require(stamps.usable(id, msg.sender));
        (bool ok, ) = msg.sender.call{value: 1 ether}("");
        require(ok);
        stamps.spendOnce(id);
    }

    function refundCounted(uint256 id) external {
        require(stamps.usable(id, msg.sender));
        stamps.spend(id);
        (bool ok, ) = msg.sender.call{value: 1 ether}("");
        require(ok);
        stamps.visit(id);
    }
}
