// SPDX-License-Identifier: MIT
// Checks of whether an address has code.
pragma solidity ^0.8.24;

interface IReceiver {
    function onReceived(address from, uint256 amount) external returns (bytes4);
}

interface ISigner {
    function isValidSignature(bytes32 digest, bytes calldata sig) external view returns (bytes4);
}

library Accounts {
    function hasCode(address a) internal view returns (bool) {
        uint256 size;
        assembly {
            size := extcodesize(a)
        }
        return size > 0;
    }
}

contract Drop {
    using Accounts for address;
    mapping(address => uint256) public balanceOf;
    mapping(address => bool) public claimed;
    mapping(address => address) public hookOf;
    address public oracle;
    address immutable owner = msg.sender;
    error NoContracts();

    modifier people() {
        require(!msg.sender.hasCode(), "contract"); // want deployment-address
        _;
    }

    modifier direct() {
        require(!msg.sender.hasCode(), "contract");
        require(msg.sender == tx.origin, "proxy");
        _;
    }

    function claim() external people {
        _give();
    }

    function collect() external direct {
        _give();
    }

    function take() external {
        require(msg.sender.code.length == 0); // want deployment-address
        _give();
    }

    function fetch() external {
        require(msg.sender.code.length == 0 && tx.origin == msg.sender);
        _give();
    }

    function grab() external {
        if (msg.sender.code.length > 0) revert NoContracts(); // want deployment-address
        _give();
    }

    function gather() external {
        if (msg.sender.code.length > 0 || msg.sender != tx.origin) revert NoContracts();
        _give();
    }

    function draw() external {
        require(msg.sender == tx.origin || !msg.sender.hasCode()); // want deployment-address
        _give();
    }

    function pick() external {
        assembly {
            if extcodesize(caller()) { // want deployment-address
                revert(0, 0)
            }
        }
        _give();
    }

    function lift() external {
        _screen(msg.sender); // want deployment-address
        _give();
    }

    function raise() external {
        _screen(msg.sender);
        require(tx.origin == msg.sender);
        _give();
    }

    function bonus() external {
        balanceOf[msg.sender] += 10;
        if (!msg.sender.hasCode()) { // want deployment-address
            balanceOf[msg.sender] += 50;
        }
    }

    function enter() external {
        bytes32 h = msg.sender.codehash;
        require(h == 0 || h == keccak256("")); // want deployment-address
        _give();
    }

    function send(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        if (to.hasCode()) require(IReceiver(to).onReceived(msg.sender, amount) == IReceiver.onReceived.selector);
    }

    function push(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        if (to.code.length == 0) return;
        IReceiver(to).onReceived(msg.sender, amount);
    }

    function deliver(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        require(to.code.length == 0 || IReceiver(to).onReceived(msg.sender, amount) == IReceiver.onReceived.selector);
    }

    function setHook(address hook) external {
        require(hook.hasCode(), "no code");
        hookOf[msg.sender] = hook;
    }

    function setOracle(address next) external {
        require(msg.sender == owner);
        if (next.code.length == 0) revert();
        oracle = next;
    }

    function subscribe() external {
        assembly {
            if iszero(extcodesize(caller())) {
                revert(0, 0)
            }
        }
        hookOf[msg.sender] = msg.sender;
    }

    function authorise(address who, address hook, bytes calldata sig) external {
        bytes32 d = keccak256(abi.encode(address(this), who, hook));
        if (who.code.length == 0) {
            require(who != address(0) && ecrecover(d, uint8(sig[64]), bytes32(sig[:32]), bytes32(sig[32:64])) == who);
        } else {
            require(ISigner(who).isValidSignature(d, sig) == ISigner.isValidSignature.selector);
        }
        hookOf[who] = hook;
    }

    function pay(address token, uint256 amount) external {
        (bool ok, bytes memory out) = token.call(abi.encodeWithSignature("transferFrom(address,address,uint256)", msg.sender, owner, amount));
        require(ok && (out.length == 0 ? token.code.length > 0 : abi.decode(out, (bool))));
    }

    function _screen(address who) private view {
        if (who.hasCode()) revert NoContracts();
    }

    function _give() private {
        require(!claimed[msg.sender]);
        claimed[msg.sender] = true;
        balanceOf[msg.sender] += 100;
    }
}
