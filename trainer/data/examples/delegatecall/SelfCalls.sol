// SPDX-License-Identifier: MIT
// Delegatecalls to the contract's own address, as in a multicall.
pragma solidity ^0.8.24;

contract Profiles {
    mapping(address => string) public names;

    function rename(string calldata name) external payable {
        names[msg.sender] = name;
    }

    function multicall(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; ++i) {
            (bool ok, ) = address(this).delegatecall(calls[i]);
            require(ok);
        }
    }
}

contract Bundles {
    mapping(address => uint256) public funds;

    function put() external payable {
        funds[msg.sender] += msg.value;
    }

    function batch(bytes[] calldata c) external payable {
        for (uint256 i; i < c.length; ++i) {
            (bool ok, ) = address(this).delegatecall(c[i]); // want delegatecall
            require(ok);
        }
    }
}

abstract contract Relayed {
    address internal immutable forwarder;
    mapping(address => uint256) public points;

    constructor(address f) {
        forwarder = f;
        points[msg.sender] = 1e24;
    }

    function isTrustedForwarder(address who) public view returns (bool) {
        return who == forwarder;
    }

    function _msgSender() internal view returns (address sender) {
        if (isTrustedForwarder(msg.sender)) {
            assembly {
                sender := shr(96, calldataload(sub(calldatasize(), 20)))
            }
        } else {
            sender = msg.sender;
        }
    }

    function give(address to, uint256 amount) external {
        points[_msgSender()] -= amount;
        points[to] += amount;
    }
}

contract Miles is Relayed {
    constructor(address f) Relayed(f) {}

    function multicall(bytes[] calldata data) external {
        for (uint256 i; i < data.length; i++) {
            (bool ok, ) = address(this).delegatecall(data[i]); // want delegatecall
            require(ok);
        }
    }
}

contract Stamps is Relayed {
    constructor(address f) Relayed(f) {}

    function multicall(bytes[] calldata data) external {
        address sender = _msgSender();
        for (uint256 i; i < data.length; i++) {
            (bool ok, ) = address(this).delegatecall(abi.encodePacked(data[i], sender));
            require(ok);
        }
    }
}

contract Stars is Relayed {
    constructor(address f) Relayed(f) {}

    function multicall(bytes[] calldata data) external {
        require(!isTrustedForwarder(msg.sender));
        for (uint256 i; i < data.length; i++) {
            (bool ok, ) = address(this).delegatecall(data[i]);
            require(ok);
        }
    }
}

contract EtherVault {
    address public owner = msg.sender;
    mapping(address => uint256) public shares;

    event OwnerChanged(address indexed previous, address indexed next);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    function changeOwner(address next) public onlyOwner {
        require(next != address(0));
        emit OwnerChanged(owner, next);
        owner = next;
    }

    function deposit(address to) external payable {
        _credit(to, msg.value);
    }

    function _credit(address to, uint256 amount) internal {
        shares[to] += amount;
    }

    function withdraw(uint256 amount) external {
        shares[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function depositMany(address[] calldata to) external payable {
        for (uint256 i; i < to.length; i++) {
            (bool ok, ) = address(this).delegatecall(abi.encodeWithSignature("deposit(address)", to[i])); // want delegatecall
            require(ok);
        }
    }
}

contract CoinVault {
    address public owner = msg.sender;
    mapping(address => uint256) public shares;

    event OwnerChanged(address indexed previous, address indexed next);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    function changeOwner(address next) public onlyOwner {
        require(next != address(0));
        emit OwnerChanged(owner, next);
        owner = next;
    }

    function deposit(address to) external payable {
        _credit(to, msg.value);
    }

    function _credit(address to, uint256 amount) internal {
        shares[to] += amount;
    }

    function withdraw(uint256 amount) external {
        shares[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function depositMany(address[] calldata to) external payable {
        require(msg.value == 0, "value");
        for (uint256 i; i < to.length; i++) {
            (bool ok, ) = address(this).delegatecall(abi.encodeWithSignature("deposit(address)", to[i]));
            require(ok);
        }
    }
}

contract Badges is Relayed {
    constructor(address f) Relayed(f) {}

    function multicall(bytes[] calldata data) external {
        address sender = _msgSender();
        bool relayed = msg.sender != sender;
        for (uint256 i; i < data.length; i++) {
            bool ok;
            if (relayed) (ok, ) = address(this).delegatecall(abi.encodePacked(data[i], sender));
            else (ok, ) = address(this).delegatecall(data[i]);
            require(ok);
        }
    }
}
