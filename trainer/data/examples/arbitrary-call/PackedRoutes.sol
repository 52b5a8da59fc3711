// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";

interface Allowances { function transferFrom(address from, address to, uint160 amount, address token) external; }
interface Spender { function claimTokens(address token, address from, address to, uint256 amount) external; }

contract Aggregator {
    using SafeERC20 for IERC20;

    struct Hop { address venue; uint256 value; bytes data; }
    struct Route { IERC20 token; uint256 amount; Hop[] hops; }

    address owner;
    mapping(address => mapping(bytes4 => bool)) allowed;

    function allow(address venue, bytes4 selector) external {
        require(msg.sender == owner);
        allowed[venue][selector] = true;
    }

    function follow(Route calldata route) external payable {
        route.token.safeTransferFrom(msg.sender, address(this), route.amount);
        for (uint256 i; i < route.hops.length; i++) {
            Address.functionCallWithValue(route.hops[i].venue, route.hops[i].data, route.hops[i].value); // want arbitrary-call
        }
    }

    function followListed(Route calldata route) external payable {
        route.token.safeTransferFrom(msg.sender, address(this), route.amount);
        for (uint256 i; i < route.hops.length; i++) {
            require(allowed[route.hops[i].venue][bytes4(route.hops[i].data)]);
            Address.functionCallWithValue(route.hops[i].venue, route.hops[i].data, route.hops[i].value);
        }
    }

    function followEncoded(bytes calldata plan) external {
        Hop memory hop = abi.decode(plan, (Hop));
        (bool ok,) = hop.venue.call(hop.data); // want arbitrary-call
        require(ok);
    }

    function followPacked(bytes calldata plan) external {
        (bool ok,) = address(bytes20(plan[:20])).call(plan[20:]); // want arbitrary-call
        require(ok);
    }

    function followSelector(address venue, bytes4 selector, bytes calldata arguments) external {
        (bool ok,) = venue.call(abi.encodePacked(selector, arguments)); // want arbitrary-call
        require(ok);
    }

    function followWords(address venue, bytes4 selector, address a, address b, uint256 amount) external {
        (bool ok,) = venue.call(abi.encodeWithSelector(selector, a, b, amount)); // want arbitrary-call
        require(ok);
    }

    function followSignature(address venue, string calldata signature, bytes calldata arguments) external {
        (bool ok,) = venue.call(bytes.concat(bytes4(keccak256(bytes(signature))), arguments)); // want arbitrary-call
        require(ok);
    }

    function followInAssembly(address venue, bytes calldata data) external {
        assembly {
            let start := mload(0x40)
            calldatacopy(start, data.offset, data.length)
            if iszero(call(gas(), venue, 0, start, data.length, 0, 0)) { revert(0, 0) } // want arbitrary-call
        }
    }

    function notifyInAssembly(address executor, bytes calldata data) external {
        assembly {
            let start := mload(0x40)
            mstore(start, shl(224, 0x4b64e492))
            calldatacopy(add(start, 4), data.offset, data.length)
            if iszero(call(gas(), executor, 0, start, add(data.length, 4), 0, 0)) { revert(0, 0) }
        }
    }

    function followMeasured(IERC20 bought, address venue, bytes calldata data, uint256 least) external {
        require(venue.code.length > 0 && venue != address(this));
        uint256 before = bought.balanceOf(address(this));
        (bool ok,) = venue.call(data); // want arbitrary-call
        uint256 gain = bought.balanceOf(address(this)) - before;
        require(ok && gain >= least);
        bought.safeTransfer(msg.sender, gain);
    }
}

contract CallbackRouter {
    using SafeERC20 for IERC20;

    struct Payment { address token; address payer; }

    Allowances immutable permit2;
    address expectedPool;

    constructor(Allowances allowances) { permit2 = allowances; }

    function uniswapV3SwapCallback(int256 owed, int256, bytes calldata data) external {
        Payment memory payment = abi.decode(data, (Payment));
        IERC20(payment.token).safeTransferFrom(payment.payer, msg.sender, uint256(owed)); // want arbitrary-call
    }

    function algebraSwapCallback(int256 owed, int256, bytes calldata data) external {
        (address pool, address token, address payer) = abi.decode(data, (address, address, address));
        require(msg.sender == pool);
        IERC20(token).safeTransferFrom(payer, pool, uint256(owed)); // want arbitrary-call
    }

    function pancakeV3SwapCallback(int256 owed, int256, bytes calldata data) external {
        (address token, address payer) = abi.decode(data, (address, address));
        permit2.transferFrom(payer, msg.sender, uint160(uint256(owed)), token); // want arbitrary-call
    }

    function payByHand(address token, address payer, address to, uint256 amount) external {
        (bool ok,) = token.call(abi.encodeWithSelector(0x23b872dd, payer, to, amount)); // want arbitrary-call
        require(ok);
    }

    function payOwn(address token, address to, uint160 amount) external { permit2.transferFrom(msg.sender, to, amount, token); }
}

contract Settlement {
    using SafeERC20 for IERC20;

    struct Order { address maker; IERC20 token; uint256 amount; address receiver; }

    mapping(address => uint256) settled;

    function settle(Order calldata order) external {
        settled[order.maker] += order.amount;
        order.token.safeTransferFrom(order.maker, order.receiver, order.amount); // want arbitrary-call
    }

    function settleMany(Order[] calldata orders) external {
        for (uint256 i; i < orders.length; i++) {
            orders[i].token.safeTransferFrom(orders[i].maker, orders[i].receiver, orders[i].amount); // want arbitrary-call
        }
    }

    function settleOwn(Order calldata order) external {
        require(order.maker == msg.sender);
        settled[order.maker] += order.amount;
        order.token.safeTransferFrom(order.maker, order.receiver, order.amount);
    }
}

contract Handler {
    function handle(address target, bytes calldata data) external {
        (bool ok,) = target.call(data);
        require(ok);
    }

    function drain(IERC20 token, address to) external {
        require(msg.sender == address(this));
        token.transfer(to, token.balanceOf(address(this)));
    }
}

interface Market { function mint(uint256) external; }

contract Leverager {
    address immutable owner = msg.sender;
    address lender;

    function collect(IERC20 token) external {
        require(msg.sender == owner);
        token.transfer(owner, token.balanceOf(address(this)));
    }

    function onFlashLoan(address, IERC20 token, uint256 amount, uint256, bytes calldata data) external {
        Market market = abi.decode(data, (Market));
        token.approve(address(market), amount); // want arbitrary-call
        market.mint(amount);
    }

    function executeOperation(IERC20 token, uint256 amount, uint256, address initiator, bytes calldata data) external {
        require(msg.sender == lender && initiator == address(this));
        Market market = abi.decode(data, (Market));
        token.approve(address(market), amount);
        market.mint(amount);
    }
}
