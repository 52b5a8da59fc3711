// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IGuest {
    function welcome() external;
}

contract Ledger {
    address private immutable keeper = msg.sender;
    mapping(bytes32 => bool) public used;
    mapping(address => uint256) public due;
    mapping(uint256 => address) public holder;
    uint256 public seats;
    uint256 public notes;

    modifier onlyKeeper() {
        require(msg.sender == keeper);
        _;
    }

    function use(bytes32 code) external onlyKeeper {
        used[code] = true;
    }

    function setDue(address who, uint256 amount) external onlyKeeper {
        due[who] = amount;
    }

    function takeDue(address who, uint256 amount) external onlyKeeper {
        due[who] -= amount;
    }

    function release(uint256 id) external onlyKeeper {
        holder[id] = address(0);
    }

    function seat() external onlyKeeper {
        seats += 1;
    }

    function note(address) external onlyKeeper {
        notes += 1;
    }
}

contract Desk {
    Ledger private immutable ledger = new Ledger();

    function cashCode(bytes32 code, address to) external {
        require(!ledger.used(code));
        _send(to, 0.1 ether); // want reentrancy
        ledger.use(code);
    }

    function cashOwnCode(bytes32 code) external {
        require(!ledger.used(code));
        _send(msg.sender, 0.1 ether); // want reentrancy
        ledger.use(code);
    }

    function cashDue() external {
        _send(msg.sender, ledger.due(msg.sender)); // want reentrancy
        ledger.setDue(msg.sender, 0);
    }

    function sellBack(uint256 id) external {
        require(ledger.holder(id) == msg.sender);
        _send(msg.sender, 1 ether); // want reentrancy
        ledger.release(id);
    }

    function takeSeat() external {
        require(ledger.seats() < 20);
        IGuest(msg.sender).welcome(); // want reentrancy
        ledger.seat();
    }

    function cashPart(uint256 amount) external {
        require(ledger.due(msg.sender) >= amount);
        _send(msg.sender, amount);
        ledger.takeDue(msg.sender, amount);
    }

    function cashDueInOrder() external {
        uint256 amount = ledger.due(msg.sender);
        ledger.setDue(msg.sender, 0);
        _send(msg.sender, amount);
        ledger.note(msg.sender);
    }

    function _send(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}
