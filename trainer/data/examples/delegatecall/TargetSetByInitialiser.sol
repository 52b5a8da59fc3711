// SPDX-License-Identifier: MIT
// Targets that an initialiser sets.
pragma solidity ^0.8.24;

contract Locker {
    address public logic;
    bool private ready;

    function initialize(address first) external {
        require(!ready);
        ready = true;
        logic = first;
    }

    function work(bytes32 job) external {
        (bool ok, ) = logic.delegatecall(abi.encodeWithSignature("work(bytes32)", job));
        require(ok);
    }
}

contract LockerFactory {
    function create(address logic) external returns (Locker made) {
        made = new Locker();
        made.initialize(logic);
    }
}

contract Husks {
    address core;
    bool ready;
    constructor(address c) { init(c); }
    function init(address c) public { require(!ready); ready = true; core = c; }

    fallback() external payable {
        (bool ok, ) = core.delegatecall(msg.data);
        require(ok);
    }
}
