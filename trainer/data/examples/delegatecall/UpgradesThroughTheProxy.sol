// SPDX-License-Identifier: MIT
// An implementation that upgrades its own proxy, with and without a check of the caller.
pragma solidity ^0.8.24;

interface IProxiable { function proxiableUUID() external view returns (bytes32); }

abstract contract SelfUpgrading {
    bytes32 private constant SLOT = keccak256("self.upgrading.code");
    address private immutable self = address(this);

    function _current() private view returns (address code) {
        bytes32 slot = SLOT;
        assembly { code := sload(slot) }
    }

    function _replace(address next, bytes memory data) internal {
        if (address(this) == self || _current() != self) revert();
        require(IProxiable(next).proxiableUUID() == SLOT && next.code.length > 0);
        bytes32 slot = SLOT;
        assembly { sstore(slot, next) }
        (bool ok, ) = next.delegatecall(data);
        require(ok);
    }
}

contract OpenLedger is SelfUpgrading {
    mapping(address => uint256) public credit;

    function pay() external payable { credit[msg.sender] += msg.value; }

    function upgrade(address next, bytes memory data) external {
        _replace(next, data); // want delegatecall
    }
}

contract OwnedLedger is SelfUpgrading {
    address public owner = msg.sender;

    function upgrade(address next, bytes memory data) external {
        require(msg.sender == owner);
        _replace(next, data);
    }
}
