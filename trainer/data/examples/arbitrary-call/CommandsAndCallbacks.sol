// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface IShareBox {
    function deposit(IERC20 token, address from, address to, uint256 amount) external;
}

contract CommandMarket {
    using SafeERC20 for IERC20;

    IERC20 collateral;
    IShareBox box;
    mapping(address => uint256) posted;
    mapping(address => bool) banned;

    function run(uint8[] calldata actions, uint256[] calldata values, bytes[] calldata inputs) external payable {
        for (uint256 i; i < actions.length; i++) {
            if (actions[i] == 1) {
                (address to, uint256 amount) = abi.decode(inputs[i], (address, uint256));
                collateral.safeTransferFrom(msg.sender, address(this), amount);
                posted[to] += amount;
            } else if (actions[i] == 2) {
                _call(values[i], inputs[i]);
            } else if (actions[i] == 3) {
                (address user, bytes32 terms, uint8 v, bytes32 r, bytes32 s) = abi.decode(inputs[i], (address, bytes32, uint8, bytes32, bytes32));
                require(ecrecover(keccak256(abi.encode(user, terms)), v, r, s) == user);
                box.deposit(collateral, user, address(this), posted[user]);
            }
        }
    }

    function _call(uint256 value, bytes memory input) internal returns (bytes memory) {
        (address callee, bytes memory data, bool append, uint256 word) = abi.decode(input, (address, bytes, bool, uint256));
        if (append) data = abi.encodePacked(data, word);
        require(!banned[callee]);
        (bool ok, bytes memory result) = callee.call{value: value}(data); // want arbitrary-call
        require(ok);
        return result;
    }
}

contract WrapRoute {
    using SafeERC20 for IERC20;

    function wrap(address token, uint256 amount, address receiver, bytes calldata extra) external payable {
        IERC20(token).safeTransferFrom(msg.sender, address(this), amount);
        uint256 before = address(this).balance;
        (bool ok,) = token.call(extra); // want arbitrary-call
        require(ok && address(this).balance - before == amount);
        payable(receiver).transfer(amount);
    }
}

interface IPermitToken { function permit(address, address, uint256, uint256, uint8, bytes32, bytes32) external; }

contract RawPermitRouter {
    using SafeERC20 for IERC20;

    function pay(IERC20 token, address to, uint256 amount, bytes calldata permit) external {
        if (permit.length > 0) {
            (bool ok,) = address(token).call(permit); // want arbitrary-call
            require(ok);
        }
        token.safeTransferFrom(msg.sender, to, amount);
    }

    function payWithFixedMethod(IERC20 token, address to, uint256 amount, bytes calldata permit) external {
        (bool ok,) = address(token).call(abi.encodePacked(IPermitToken.permit.selector, permit));
        require(ok);
        token.safeTransferFrom(msg.sender, to, amount);
    }
}

contract NamedMethodRouter {
    using SafeERC20 for IERC20;

    function deposit(IERC20 token, uint256 amount, address pool, string calldata method, bytes calldata args) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        (bool ok,) = pool.call(abi.encodePacked(bytes4(keccak256(bytes(method))), args)); // want arbitrary-call
        require(ok);
    }

    function depositBySignature(address pool, string calldata method, address a, address b, uint256 amount) external {
        (bool ok,) = pool.call(abi.encodeWithSignature(method, a, b, amount)); // want arbitrary-call
        require(ok);
    }

    function depositPatched(address pool, bytes memory data, uint256 offset, IERC20 token) external {
        uint256 amount = token.balanceOf(address(this));
        assembly { mstore(add(add(data, 36), offset), amount) }
        (bool ok,) = pool.call(data); // want arbitrary-call
        require(ok);
    }

    function depositCopied(address pool, bytes calldata data) external payable {
        assembly {
            let ptr := mload(0x40)
            calldatacopy(ptr, data.offset, data.length)
            if iszero(call(gas(), pool, callvalue(), ptr, data.length, 0, 0)) { revert(0, 0) } // want arbitrary-call
        }
    }

    function depositSliced(bytes calldata route) external {
        (bool ok,) = address(bytes20(route[:20])).call(route[20:]); // want arbitrary-call
        require(ok);
    }

    function depositConcatenated(address pool, bytes calldata head, uint256 amount, bytes calldata tail) external {
        (bool ok,) = pool.call(bytes.concat(head, abi.encode(amount), tail)); // want arbitrary-call
        require(ok);
    }

    function depositThroughSelf(address pool, bytes calldata data) external {
        try this.step(pool, data) {} catch {}
    }

    function step(address pool, bytes calldata data) external {
        require(msg.sender == address(this));
        (bool ok,) = pool.call(data); // want arbitrary-call
        require(ok);
    }
}

contract BridgeReceiver {
    using SafeERC20 for IERC20;

    address immutable bridge;

    function send(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, bridge, amount);
    }

    // The bridge delivers whatever anyone sends from the other chain.
    function sgReceive(uint16, bytes memory, uint256, address token, uint256 amount, bytes memory payload) external {
        require(msg.sender == bridge);
        (address venue, bytes memory order) = abi.decode(payload, (address, bytes));
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }
}

contract SellOnReceipt {
    using SafeERC20 for IERC20;

    mapping(address => uint256) deposits;
    IERC20 asset;

    function deposit(uint256 amount) external {
        asset.safeTransferFrom(msg.sender, address(this), amount);
        deposits[msg.sender] += amount;
    }

    function onERC721Received(address, address, uint256, bytes calldata data) external returns (bytes4) {
        (address market, bytes memory order) = abi.decode(data, (address, bytes));
        (bool ok,) = market.call(order); // want arbitrary-call
        require(ok);
        return this.onERC721Received.selector;
    }
}

contract OneTokenEscrow {
    using SafeERC20 for IERC20;

    IERC20 immutable asset;
    mapping(address => uint256) held;

    function deposit(uint256 amount) external {
        asset.safeTransferFrom(msg.sender, address(this), amount);
        held[msg.sender] += amount;
    }

    function notify(address callee, bytes calldata data) external {
        require(callee != address(asset) && callee != address(this));
        (bool ok,) = callee.call(data);
        require(ok);
    }
}

// A proxy checks the caller, and then runs this code on its own storage.
contract LendingPositionLogic {
    using SafeERC20 for IERC20;

    mapping(address => uint256) lent;

    function act(uint256 action, bytes calldata args) external {
        (IERC20 token, address market, uint256 amount) = abi.decode(args, (IERC20, address, uint256));
        if (action == 0) token.forceApprove(market, type(uint256).max);
        else lent[market] = 0;
    }

    function collect(IERC20 token, address market, uint256 amount) external {
        lent[market] -= amount;
        token.safeTransfer(msg.sender, amount);
    }
}
