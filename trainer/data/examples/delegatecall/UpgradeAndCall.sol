// SPDX-License-Identifier: MIT
// Upgrades that store a target and then run it.
pragma solidity ^0.8.24;

abstract contract SelfUpgrading {
    address internal logic;
    address internal owner;

    function _authorize() internal view virtual;

    function _upgrade(address next, bytes memory data) internal {
        _authorize();
        logic = next;
        if (data.length > 0) {
            (bool ok, ) = next.delegatecall(data);
            require(ok);
        }
    }
}

contract Ledger is SelfUpgrading {
    constructor() {
        owner = msg.sender;
    }

    function upgradeToAndCall(address next, bytes calldata data) external {
        _upgrade(next, data);
    }

    function _authorize() internal view override {
        require(msg.sender == owner);
    }
}

contract Journal is SelfUpgrading {
    constructor() {
        owner = msg.sender;
    }

    function upgradeToAndCall(address next, bytes calldata data) external {
        _upgrade(next, data); // want delegatecall
    }

    function _authorize() internal view override {}
}
