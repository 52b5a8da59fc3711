// SPDX-License-Identifier: MIT
// Targets in storage, with open and guarded setters.
pragma solidity ^0.8.24;

interface IBeacon {
    function implementation() external view returns (address);
}

contract Rack {
    address public logic;
    address public proposed;

    function propose(address next) external {
        proposed = next;
    }

    function accept() external {
        require(proposed != address(0));
        logic = proposed;
    }

    fallback() external {
        (bool ok, ) = logic.delegatecall(msg.data); // want delegatecall
        require(ok);
    }
}

contract Shelf {
    address public owner = msg.sender;
    address public logic;
    address public proposed;
    uint256 public readyAt;

    function propose(address next) external {
        require(msg.sender == owner);
        proposed = next;
        readyAt = block.timestamp + 2 days;
    }

    function accept() external {
        require(readyAt != 0 && block.timestamp >= readyAt);
        logic = proposed;
    }

    fallback() external {
        (bool ok, ) = logic.delegatecall(msg.data);
        require(ok);
    }
}

contract Lenses {
    mapping(bytes4 => address) facets;
    address immutable cutter = msg.sender;
    function _auth() private view { require(msg.sender == cutter); }
    function cut(bytes4 s, address f) external { _auth(); facets[s] = f; }

    fallback() external payable {
        (bool ok, ) = facets[msg.sig].delegatecall(msg.data);
        require(ok);
    }
}

library Slots {
    struct AddressSlot {
        address value;
    }

    function at(bytes32 slot) internal pure returns (AddressSlot storage r) {
        assembly {
            r.slot := slot
        }
    }
}

abstract contract Forwarding {
    bytes32 internal constant LOGIC = bytes32(uint256(keccak256("proxy.logic")) - 1);
    bytes32 internal constant ADMIN = bytes32(uint256(keccak256("proxy.admin")) - 1);

    function _forward(address to) internal {
        assembly {
            calldatacopy(0, 0, calldatasize())
            let ok := delegatecall(gas(), to, 0, calldatasize(), 0, 0)
            returndatacopy(0, 0, returndatasize())
            switch ok
            case 0 {
                revert(0, returndatasize())
            }
            default {
                return(0, returndatasize())
            }
        }
    }
}

contract PoolProxy is Forwarding {
    constructor(address logic) {
        Slots.at(LOGIC).value = logic;
        Slots.at(ADMIN).value = msg.sender;
    }

    function upgrade(address logic) external {
        require(msg.sender == Slots.at(ADMIN).value);
        Slots.at(LOGIC).value = logic;
    }

    fallback() external payable {
        _forward(Slots.at(LOGIC).value);
    }
}

contract FarmProxy is Forwarding {
    constructor(address logic) {
        Slots.at(LOGIC).value = logic;
        Slots.at(ADMIN).value = msg.sender;
    }

    function upgrade(address logic) external {
        require(logic.code.length != 0);
        Slots.at(LOGIC).value = logic;
    }

    fallback() external payable {
        _forward(Slots.at(LOGIC).value); // want delegatecall
    }
}

contract DeskProxy is Forwarding {
    constructor(address logic, bytes memory setup) {
        Slots.at(LOGIC).value = logic;
        Slots.at(ADMIN).value = msg.sender;
        (bool ok, ) = logic.delegatecall(setup);
        require(ok);
    }

    fallback() external payable {
        if (msg.sender == Slots.at(ADMIN).value) {
            Slots.at(LOGIC).value = abi.decode(msg.data[4:], (address));
        } else {
            _forward(Slots.at(LOGIC).value);
        }
    }
}

contract ShareProxy is Forwarding {
    IBeacon private immutable beacon;

    constructor(IBeacon b) {
        beacon = b;
    }

    fallback() external payable {
        _forward(beacon.implementation());
    }
}

contract UnitProxy is Forwarding {
    IBeacon private beacon;

    function follow(IBeacon b) external {
        require(b.implementation() != address(0));
        beacon = b;
    }

    fallback() external payable {
        _forward(beacon.implementation()); // want delegatecall
    }
}

contract LaneProxy is Forwarding {
    fallback() external payable {
        _forward(address(bytes20(msg.data[msg.data.length - 20:]))); // want delegatecall
    }
}
